import { useMutation } from '@tanstack/react-query';
import { type ReactNode, use } from 'react';
import { Link, useLocation } from 'wouter';
import { call } from '../api/client.ts';
import type { Connection } from '../api/live.ts';
import { Session } from '../api/session.ts';
import { Icon, IconButton } from '../parts/icon.tsx';
import { Refused } from '../parts/loaded.tsx';
import { Status } from '../parts/status.tsx';
import { switchLanguage } from '../words/language.ts';
import { shell } from '../words/shell.ts';
import { terms } from '../words/terms.ts';
import { PAGES } from './pages.ts';
import { PauseSwitch } from './pause.tsx';
import { Shortcuts } from './shortcuts.tsx';
import { switchTheme } from './theme.ts';

const TONES = { connecting: 'quiet', live: 'good', lost: 'bad' } as const;

export function Sidebar({ connection }: { connection: Connection }): ReactNode {
  const me = use(Session);
  const [location] = useLocation();
  const section = `/${location.split('/')[1]}`;
  // A new page holds nothing of what this person read.
  const signOut = useMutation({
    mutationFn: () => call('DELETE', '/session'),
    onSuccess: () => window.location.assign('/'),
  });
  return (
    <header className="sidebar">
      <div className="brand">
        <img src="/icon.svg" alt="" width="20" height="20" />
        <strong>dod-agent</strong>
        <Status tone={TONES[connection]}>{shell.connection[connection]}</Status>
      </div>
      <nav aria-label={shell.navigation}>
        {PAGES.map(({ name, path }) => (
          <Link key={name} href={path} aria-current={path === section ? 'page' : undefined}>
            <Icon name={name} />
            {shell.pages[name]}
          </Link>
        ))}
      </nav>
      <div className="account">
        <PauseSwitch />
        <p className="who">
          <span className="clip">{me.name}</span>
          <span className="faint">{terms.role[me.role]}</span>
        </p>
        <div className="tools">
          <IconButton icon="language" label={shell.otherLanguage} onClick={switchLanguage} />
          <IconButton icon="theme" label={shell.theme} onClick={switchTheme} />
          <Shortcuts />
          <IconButton icon="leave" label={shell.signOut} onClick={() => signOut.mutate()} />
        </div>
        <Refused error={signOut.error} />
      </div>
    </header>
  );
}
