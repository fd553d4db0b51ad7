// What a person has typed and not yet sent. It outlives a closed dialog, a change of page and a reload, but not the tab.
import type { CurrentUser } from '#api-types';
import { CURRENT_USER_QUERY_KEY, queryClient } from '../api/query-cache.ts';

const TYPED_FIELDS = 'input[name]:not([type=checkbox], [type=radio]), textarea[name], select[name]';

const forCurrentUser = (key: string): string =>
  `draft ${queryClient.getQueryData<CurrentUser | null>(CURRENT_USER_QUERY_KEY)?.name} ${key}`;
const listFields = (form: HTMLFormElement): HTMLInputElement[] => [
  ...form.querySelectorAll<HTMLInputElement>(TYPED_FIELDS),
];

export function saveFormDraft(key: string, form: HTMLFormElement): void {
  const values = Object.fromEntries(listFields(form).map(({ name, value }) => [name, value]));
  sessionStorage.setItem(forCurrentUser(key), JSON.stringify(values));
}

export function restoreFormDraft(key: string, form: HTMLFormElement | null): void {
  const values = JSON.parse(sessionStorage.getItem(forCurrentUser(key)) ?? 'null') as Record<string, string> | null;
  for (const field of form && values ? listFields(form) : []) field.value = values?.[field.name] ?? field.value;
}

export function discardFormDraft(key: string): void {
  sessionStorage.removeItem(forCurrentUser(key));
}
