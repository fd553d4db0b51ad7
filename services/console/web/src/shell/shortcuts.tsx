import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { Dialog } from '../components/dialog.tsx';
import { IconButton } from '../components/icon.tsx';
import { useShortcuts } from '../components/use-shortcuts.ts';
import { commonText } from '../messages/index.ts';
import { PAGES } from './pages.ts';

const LISTED = [
  ...PAGES.map(({ name, key }) => [`g ${key}`, commonText.goTo(commonText.pages[name])] as const),
  ...Object.entries(commonText.keys),
];

export function KeyboardShortcuts(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [, navigate] = useLocation();
  useShortcuts({
    '?': () => setOpen(true),
    '/': () => document.querySelector<HTMLElement>('main [type=search]')?.focus(),
    ...Object.fromEntries(PAGES.map(({ key, path }) => [`g ${key}`, () => navigate(path)])),
  });
  return (
    <>
      <span className="wide-only">
        <IconButton icon="keyboard" label={commonText.shortcuts} onClick={() => setOpen(true)} />
      </span>
      {isOpen && (
        <Dialog title={commonText.shortcuts} onClose={() => setOpen(false)}>
          <dl className="description-list">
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
