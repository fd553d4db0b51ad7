import { useMutation } from '@tanstack/react-query';
import { type ReactNode, use } from 'react';
import { Link, useLocation } from 'wouter';
import { callApi } from '../api/client.ts';
import type { ConnectionStatus } from '../api/live-updates.ts';
import { CurrentUserContext } from '../api/session.ts';
import { Icon, IconButton } from '../components/icon.tsx';
import { ErrorNotice } from '../components/query-boundary.tsx';
import { StatusLabel } from '../components/status-indicators.tsx';
import { switchLanguage } from '../language.ts';
import { commonLabels, enumLabels } from '../messages/index.ts';
import { AutomationPauseSwitch } from './automation-pause.tsx';
import { SIDEBAR_PAGES } from './page-routes.ts';
import { KeyboardShortcuts } from './shortcuts.tsx';
import { switchTheme } from './theme.ts';

const TONES = { connecting: 'neutral', live: 'good', lost: 'bad' } as const;

export function Sidebar({ connection }: { connection: ConnectionStatus }): ReactNode {
  const me = use(CurrentUserContext);
  const [location] = useLocation();
  const section = `/${location.split('/')[1]}`;
  // Reload after signing out, so that no cached data is left.
  const signOut = useMutation({
    mutationFn: () => callApi('DELETE', '/session'),
    onSuccess: () => window.location.assign('/'),
  });
  return (
    <header className="sidebar">
      <div className="brand">
        <img src="/icon.svg" alt="" width="20" height="20" />
        <strong>dod-agent</strong>
        <StatusLabel tone={TONES[connection]}>{commonLabels.connection[connection]}</StatusLabel>
      </div>
      <nav aria-label={commonLabels.navigation}>
        {SIDEBAR_PAGES.map(({ name, path }) => (
          <Link key={name} href={path} aria-current={path === section ? 'page' : undefined}>
            <Icon name={name} />
            {commonLabels.pages[name]}
          </Link>
        ))}
      </nav>
      <div className="account">
        <AutomationPauseSwitch />
        <p className="current-user">
          <span className="truncate">{me.name}</span>
          <span className="muted">{enumLabels.role[me.role]}</span>
        </p>
        <div className="toolbar">
          <IconButton icon="language" label={commonLabels.otherLanguage} onClick={switchLanguage} />
          <IconButton icon="theme" label={commonLabels.theme} onClick={switchTheme} />
          <KeyboardShortcuts />
          <IconButton icon="leave" label={commonLabels.signOut} onClick={() => signOut.mutate()} />
        </div>
        <ErrorNotice error={signOut.error} />
      </div>
    </header>
  );
}
