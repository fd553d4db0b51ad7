import { type ReactNode, useState } from 'react';
import { useWrite } from '../api/hooks.ts';
import { shell } from '../words/shell.ts';
import { Dialog } from './dialog.tsx';
import { type Fields, submitted } from './form.tsx';
import { Icon, type IconName } from './icon.tsx';
import { useKeys } from './keys.ts';
import { Refused } from './loaded.tsx';

interface Props {
  label: string;
  /** The dialog's heading. Default: the label. */
  title?: string;
  icon?: IconName;
  primary?: boolean;
  shortcut?: string;
  act: (fields: Fields) => Promise<unknown>;
  /** What the dialog shows and asks. Without any, the button acts at once. */
  children?: ReactNode;
}

/** A button that changes something. A refusal is shown in a dialog, where what was typed is kept. */
export function Deed({ label, title = label, icon, primary, shortcut, act, children }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const write = useWrite(act);

  function run(fields: Fields): void {
    if (!write.isPending) write.mutate(fields, { onSettled: (_result, error) => setOpen(error !== null) });
  }
  function begin(): void {
    if (!children) return run({});
    write.reset();
    setOpen(true);
  }
  useKeys(shortcut ? { [shortcut]: begin } : {});

  return (
    <>
      <button
        type="button"
        className={primary ? 'primary' : ''}
        aria-keyshortcuts={shortcut}
        aria-busy={write.isPending}
        onClick={begin}
      >
        {icon && <Icon name={icon} />}
        <span>{label}</span>
      </button>
      {isOpen && (
        <Dialog title={title} onClose={() => setOpen(false)}>
          <form className="stack" onSubmit={submitted(run)}>
            {children}
            <Refused error={write.error} />
            <div className="row end">
              <button type="button" onClick={() => setOpen(false)}>
                {shell.cancel}
              </button>
              <button type="submit" className="primary" aria-busy={write.isPending}>
                {label}
              </button>
            </div>
          </form>
        </Dialog>
      )}
    </>
  );
}
