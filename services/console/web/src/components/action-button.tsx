import { type ReactNode, useState } from 'react';
import type { CurrentUser } from '#api-types';
import { useApiMutation } from '../api/hooks.ts';
import { useHasRole } from '../api/session.ts';
import { commonText } from '../messages/index.ts';
import { Dialog } from './dialog.tsx';
import { createSubmitHandler, type FormValues } from './form.tsx';
import { Icon, type IconName } from './icon.tsx';
import { ErrorNotice } from './query-result.tsx';
import { useShortcuts } from './use-shortcuts.ts';

interface Props {
  label: string;
  /** The dialog's heading. Default: the label. */
  title?: string;
  icon?: IconName;
  primary?: boolean;
  shortcut?: string;
  /** The button is hidden from anyone below this role. Default: operator. */
  minRole?: CurrentUser['role'];
  action: (fields: FormValues) => Promise<unknown>;
  /** What the dialog shows and asks. Without any, the button acts at once. */
  children?: ReactNode;
}

/** A button that changes something. A refusal is shown in a dialog, where what was typed is kept. */
export function ActionButton({ minRole = 'operator', ...props }: Props): ReactNode {
  return useHasRole(minRole) && <ButtonWithDialog {...props} />;
}

function ButtonWithDialog({ label, title = label, icon, primary, shortcut, action, children }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const mutation = useApiMutation(action);

  function run(fields: FormValues): void {
    if (!mutation.isPending) mutation.mutate(fields, { onSettled: (_result, error) => setOpen(error !== null) });
  }
  function begin(): void {
    if (!children) return run({});
    mutation.reset();
    setOpen(true);
  }
  useShortcuts(shortcut ? { [shortcut]: begin } : {});

  return (
    <>
      <button
        type="button"
        className={primary ? 'primary' : ''}
        aria-keyshortcuts={shortcut}
        aria-busy={mutation.isPending}
        onClick={begin}
      >
        {icon && <Icon name={icon} />}
        <span>{label}</span>
      </button>
      {isOpen && (
        <Dialog title={title} onClose={() => setOpen(false)}>
          <form className="stack" onSubmit={createSubmitHandler(run)}>
            {children}
            <ErrorNotice error={mutation.error} />
            <div className="row end">
              <button type="button" onClick={() => setOpen(false)}>
                {commonText.cancel}
              </button>
              <button type="submit" className="primary" aria-busy={mutation.isPending}>
                {label}
              </button>
            </div>
          </form>
        </Dialog>
      )}
    </>
  );
}
