/** How a past incident is told in the index. */
export const STORY = {
  en: { cause: (text: string) => `Cause: ${text}`, fix: (text: string) => `Fixed by: ${text}` },
  'zh-CN': { cause: (text: string) => `原因：${text}`, fix: (text: string) => `解决办法：${text}` },
};
