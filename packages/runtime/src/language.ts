export const LANGUAGES = ['en', 'zh-CN'] as const;
export type Language = (typeof LANGUAGES)[number];

export const hasChinese = (text: string): boolean => /\p{Script=Han}/u.test(text);
