import { en } from './en.ts';
import { zh } from './zh.ts';

export type Words = typeof en;

export function wordsOf({ language }: { language: 'en' | 'zh-CN' }): Words {
  return language === 'zh-CN' ? zh : en;
}
