type Language = 'en' | 'zh-CN';

const KEY = 'dod-language';

export const language: Language = (localStorage.getItem(KEY) ?? navigator.language).startsWith('zh') ? 'zh-CN' : 'en';

/** The language is fixed while a page lives, so that words are plain constants. */
export function switchLanguage(): void {
  localStorage.setItem(KEY, language === 'en' ? 'zh-CN' : 'en');
  location.reload();
}

/** The type check fails if the Chinese lacks a phrase. */
export function inLanguage<Words>(english: Words, chinese: NoInfer<Words>): Words {
  return language === 'en' ? english : chinese;
}
