import { type Language, text } from '@dod/runtime/text';

const KEY = 'dod-language';

export const language: Language = (localStorage.getItem(KEY) ?? navigator.language).startsWith('zh') ? 'zh-CN' : 'en';

/** Reloads the page, so that messages can be plain constants. */
export function switchLanguage(): void {
  localStorage.setItem(KEY, language === 'en' ? 'zh-CN' : 'en');
  location.reload();
}

/** Picks the page's language at once, since it never changes without a reload. */
export const translate = (en: string, zh: string): string => text(en, zh)[language];
