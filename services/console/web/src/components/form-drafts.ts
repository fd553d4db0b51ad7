// What a person has typed and not yet sent. It outlives a closed dialog and a change of page, but not the tab.
import type { CurrentUser } from '#api-types';
import { CURRENT_USER_QUERY_KEY, queryClient } from '../api/query-cache.ts';

const TYPED_FIELDS = 'input[name]:not([type=checkbox], [type=radio]), textarea[name], select[name]';

const unsent = new Map<string, Record<string, string>>();

const forCurrentUser = (key: string): string =>
  `${queryClient.getQueryData<CurrentUser | null>(CURRENT_USER_QUERY_KEY)?.name} ${key}`;
const listFields = (form: HTMLFormElement): HTMLInputElement[] => [
  ...form.querySelectorAll<HTMLInputElement>(TYPED_FIELDS),
];

export function saveFormDraft(key: string, form: HTMLFormElement): void {
  unsent.set(forCurrentUser(key), Object.fromEntries(listFields(form).map(({ name, value }) => [name, value])));
}

export function restoreFormDraft(key: string, form: HTMLFormElement | null): void {
  const values = unsent.get(forCurrentUser(key));
  for (const field of form && values ? listFields(form) : []) field.value = values?.[field.name] ?? field.value;
}

export function discardFormDraft(key: string): void {
  unsent.delete(forCurrentUser(key));
}
