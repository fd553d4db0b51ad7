import { type ReactNode, useState } from 'react';
import { useLocation } from 'wouter';
import { Dialog } from '../components/dialog.tsx';
import { IconButton } from '../components/icon.tsx';
import { useShortcuts } from '../components/use-shortcuts.ts';
import { commonLabels } from '../messages/index.ts';
import { SIDEBAR_PAGES } from './page-routes.ts';

const LISTED = [
  ...SIDEBAR_PAGES.map(({ name, key }) => [`g ${key}`, commonLabels.goTo(commonLabels.pages[name])] as const),
  ...Object.entries(commonLabels.keys),
];

export function KeyboardShortcuts(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [, navigate] = useLocation();
  useShortcuts({
    '?': () => setOpen(true),
    '/': () => document.querySelector<HTMLElement>('main [type=search]')?.focus(),
    ...Object.fromEntries(SIDEBAR_PAGES.map(({ key, path }) => [`g ${key}`, () => navigate(path)])),
  });
  return (
    <>
      <span className="wide-only">
        <IconButton icon="keyboard" label={commonLabels.shortcuts} onClick={() => setOpen(true)} />
      </span>
      {isOpen && (
        <Dialog title={commonLabels.shortcuts} onClose={() => setOpen(false)}>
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
