import { type ReactNode, useCallback, useEffect } from 'react';
import { useLocation } from 'wouter';
import { commonLabels } from '../messages/index.ts';
import { type DialogAction, runAction, showActionDialog, useActionDialogState } from './action-dialog-state.ts';
import { Dialog } from './dialog.tsx';
import { createSubmitHandler } from './form.tsx';
import { discardFormDraft, restoreFormDraft, saveFormDraft } from './form-drafts.ts';
import { ErrorNotice } from './query-boundary.tsx';

const close = (): void => showActionDialog(undefined);

function ActionForm({ action }: { action: DialogAction }): ReactNode {
  const { key, label, title, content } = action;
  const { error, isWithdrawn, pending } = useActionDialogState((state) => state);
  const isPending = pending.includes(key);
  const restore = useCallback((form: HTMLFormElement | null) => restoreFormDraft(key, form), [key]);
  function cancel(): void {
    if (!isPending) discardFormDraft(key);
    close();
  }
  return (
    <Dialog title={title} onClose={close}>
      <form
        ref={restore}
        className="stack"
        onChange={({ currentTarget }) => saveFormDraft(key, currentTarget)}
        onSubmit={createSubmitHandler((fields) => void runAction(action, fields))}
      >
        {/* Anything that was typed during the save would be lost. */}
        <div className="stack" inert={isPending}>
          {content}
        </div>
        {isWithdrawn && !isPending && !error && (
          <p className="notice warn" role="status">
            {commonLabels.overtaken}
          </p>
        )}
        <ErrorNotice error={error} />
        <div className="row end">
          <button type="button" onClick={cancel}>
            {commonLabels.cancel}
          </button>
          <button type="submit" className="primary" aria-busy={isPending}>
            {label}
          </button>
        </div>
      </form>
    </Dialog>
  );
}

/** The dialog of whichever `ActionButton` was pressed. Only Cancel discards what was typed in it. */
export function ActionDialog(): ReactNode {
  const shown = useActionDialogState((state) => state.shown);
  useEffect(() => {
    addEventListener('popstate', close);
    return () => removeEventListener('popstate', close);
  }, []);
  const [path] = useLocation();
  useEffect(() => close, [path]);
  return shown && <ActionForm key={shown.key} action={shown} />;
}
