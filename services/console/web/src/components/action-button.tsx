import { type ReactNode, useEffect, useState } from 'react';
import type { CurrentUser } from '#api-types';
import { useHasRole } from '../api/session.ts';
import {
  markActionUnavailable,
  runAction,
  showActionDialog,
  updateOpenActionDialog,
  useActionDialogState,
} from './action-dialog-state.ts';
import type { FormValues } from './form.tsx';
import { Icon, type IconName } from './icon.tsx';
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
  /** With a `target`, as from `postTo`, what was typed is also kept when the person leaves the page. */
  action: ((fields: FormValues) => Promise<unknown>) & { target?: string };
  /** What the dialog shows and asks. Without any, the button acts at once. */
  children?: ReactNode;
}

/** A button that changes something. A refusal is shown in a dialog, where what was typed is kept. */
export function ActionButton({ minRole = 'operator', ...props }: Props): ReactNode {
  return useHasRole(minRole) && <ButtonWithDialog {...props} />;
}

function ButtonWithDialog({ label, title = label, icon, primary, shortcut, action: send, children }: Props): ReactNode {
  // React's own ids start afresh at each load of the page, and so would match what was typed for something else.
  const [ownId] = useState(() => Math.random());
  const key = `${label} ${send.target ?? ownId}`;
  const action = { key, label, title, send, content: children };
  const isPending = useActionDialogState(({ pending }) => pending.includes(key));
  useEffect(() => updateOpenActionDialog(action));
  useEffect(() => () => markActionUnavailable(key), [key]);

  function begin(): void {
    if (children) showActionDialog(action);
    else void runAction(action, {});
  }
  useShortcuts(shortcut ? { [shortcut]: begin } : {});

  return (
    <button
      type="button"
      className={primary ? 'primary' : ''}
      aria-keyshortcuts={shortcut}
      aria-busy={isPending}
      onClick={begin}
    >
      {icon && <Icon name={icon} />}
      <span>{label}</span>
    </button>
  );
}
