import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useLayoutEffect } from 'react';
import { Route, Switch, useLocation } from 'wouter';
import type { CurrentUser } from '#api-types';
import { ApiError, callApi } from '../api/client.ts';
import { useLiveUpdates } from '../api/live-updates.ts';
import { CURRENT_USER_QUERY_KEY } from '../api/query-cache.ts';
import { CurrentUserContext } from '../api/session.ts';
import { ActionDialog } from '../components/action-dialog.tsx';
import { PageLayout } from '../components/layout.tsx';
import { LoadingIndicator, QueryErrorNotice } from '../components/query-boundary.tsx';
import { commonLabels } from '../messages/index.ts';
import { AutomationPauseBanner } from './automation-pause.tsx';
import { ErrorBoundary } from './error-boundary.tsx';
import { DETAIL_PAGES, SIDEBAR_PAGES } from './page-routes.ts';
import { Sidebar } from './sidebar.tsx';
import { SignInPage } from './sign-in.tsx';

function fetchCurrentUser(): Promise<CurrentUser | null> {
  return callApi<CurrentUser>('GET', '/me').catch((error: unknown) => {
    if (error instanceof ApiError && error.status === 401) return null;
    throw error;
  });
}

function AppLayout({ me }: { me: CurrentUser }): ReactNode {
  const connection = useLiveUpdates();
  const [path] = useLocation();
  useLayoutEffect(() => {
    scrollTo(0, 0);
  }, [path]);
  return (
    <div className="app-layout">
      <a className="skip-link button" href="#content">
        {commonLabels.skip}
      </a>
      <Sidebar connection={connection} />
      <main id="content" tabIndex={-1}>
        {me.demo && <p className="banner accent">{commonLabels.demo}</p>}
        {connection === 'lost' && (
          <p className="banner bad" role="alert">
            {commonLabels.lost}
          </p>
        )}
        <AutomationPauseBanner />
        <ErrorBoundary key={path}>
          <Switch>
            {[...SIDEBAR_PAGES, ...DETAIL_PAGES].map((page) => (
              <Route key={page.path} path={page.path} component={page.component} />
            ))}
            <Route>
              <PageLayout title={commonLabels.noPage} />
            </Route>
          </Switch>
        </ErrorBoundary>
      </main>
      <ActionDialog />
    </div>
  );
}

export function App(): ReactNode {
  const asked = useQuery({ queryKey: CURRENT_USER_QUERY_KEY, queryFn: fetchCurrentUser });
  if (asked.data === null) return <SignInPage />;
  if (!asked.data)
    return <main className="centered">{asked.error ? <QueryErrorNotice query={asked} /> : <LoadingIndicator />}</main>;
  return (
    <CurrentUserContext value={asked.data}>
      <AppLayout me={asked.data} />
    </CurrentUserContext>
  );
}
