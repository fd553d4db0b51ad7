import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { Dialog } from '../parts/dialog.tsx';
import { IconButton } from '../parts/icon.tsx';
import { useKeys } from '../parts/keys.ts';
import { shell } from '../words/shell.ts';
import { PAGES } from './pages.ts';

const LISTED = [
  ...PAGES.map(({ name, key }) => [`g ${key}`, shell.goTo(shell.pages[name])] as const),
  ...Object.entries(shell.keys),
];

export function Shortcuts(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [, navigate] = useLocation();
  useKeys({
    '?': () => setOpen(true),
    '/': () => document.querySelector<HTMLElement>('main [type=search]')?.focus(),
    ...Object.fromEntries(PAGES.map(({ key, path }) => [`g ${key}`, () => navigate(path)])),
  });
  return (
    <>
      <span className="wide-only">
        <IconButton icon="keyboard" label={shell.shortcuts} onClick={() => setOpen(true)} />
      </span>
      {isOpen && (
        <Dialog title={shell.shortcuts} onClose={() => setOpen(false)}>
          <dl className="facts">
            {LISTED.map(([keys, meaning]) => (
              <div key={keys}>
                <dt className="row">
                  {keys.split(' ').map((key) => (
                    <kbd key={key}>{key}</kbd>
                  ))}
                </dt>
                <dd>{meaning}</dd>
              </div>
            ))}
          </dl>
        </Dialog>
      )}
    </>
  );
}
