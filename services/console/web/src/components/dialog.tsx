import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { createPortal } from 'react-dom';
import { commonLabels } from '../messages/index.ts';
import { IconButton } from './icon.tsx';

interface Props {
  title: string;
  wide?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** Open for as long as it is rendered. The browser traps the focus, and gives it back afterwards. */
export function Dialog({ title, wide, onClose, children }: Props): ReactNode {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>('input, textarea, select')?.focus();
    return () => dialog?.close();
  }, []);
  return createPortal(
    <dialog ref={ref} className={wide ? 'wide' : ''} aria-label={title} onClose={onClose}>
      <div className="heading">
        <h2>{title}</h2>
        <IconButton icon="close" label={commonLabels.close} onClick={onClose} />
      </div>
      {children}
    </dialog>,
    document.body,
  );
}
