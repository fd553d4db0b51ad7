import type { Language } from '@dod/runtime';
import { en, type Words } from './en.ts';
import { zh } from './zh.ts';

export const WORDS: Record<Language, Words> = { en, 'zh-CN': zh };
