// The open dialog and the writes under way. They are kept outside the page, because a live update may remove the button
// that began them, and the person must still see how their act ended.
import { type ReactNode, useSyncExternalStore } from 'react';
import { refreshQueries } from '../api/query-cache.ts';
import type { FormValues } from './form.tsx';
import { discardFormDraft } from './form-drafts.ts';

export interface DialogAction {
  /** Says what is done to what. */
  key: string;
  label: string;
  title: string;
  send: (fields: FormValues) => Promise<unknown>;
  content: ReactNode;
}

interface State {
  shown?: DialogAction;
  error?: Error;
  /** The keys of the actions that wait for the server. */
  pending: string[];
  /** The page no longer offers the action that is shown. */
  isWithdrawn?: boolean;
}

let state: State = { pending: [] };
const listeners = new Set<() => void>();

function update(change: Partial<State>): void {
  state = { ...state, ...change };
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useActionDialogState<Part>(select: (whole: State) => Part): Part {
  return useSyncExternalStore(subscribe, () => select(state));
}

export function showActionDialog(action: DialogAction | undefined, error?: Error): void {
  update({ shown: action, error, isWithdrawn: false });
}

/** Keeps an open dialog as current as its button. */
export function updateOpenActionDialog(action: DialogAction): void {
  if (state.shown?.key === action.key) update({ shown: action, isWithdrawn: false });
}

export function markActionUnavailable(key: string): void {
  if (state.shown?.key === key) update({ isWithdrawn: true });
}

/** A refusal opens the dialog again if it was closed meanwhile. */
export async function runAction(action: DialogAction, fields: FormValues): Promise<void> {
  const { key, send } = action;
  if (state.pending.includes(key)) return;
  update({ pending: [...state.pending, key] });
  try {
    await send(fields);
    discardFormDraft(key);
    if (state.shown?.key === key) showActionDialog(undefined);
  } catch (error) {
    if (state.shown?.key === key) update({ error: error as Error });
    else showActionDialog(action, error as Error);
  }
  update({ pending: state.pending.filter((one) => one !== key) });
  await refreshQueries();
}
