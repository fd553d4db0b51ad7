import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useLayoutEffect } from 'react';
import { Route, Switch, useLocation } from 'wouter';
import type { Me } from '#wire';
import { ME } from '../api/cache.ts';
import { ApiError, call } from '../api/client.ts';
import { useLive } from '../api/live.ts';
import { Session } from '../api/session.ts';
import { Page } from '../parts/layout.tsx';
import { Failure, Loading } from '../parts/loaded.tsx';
import { shell } from '../words/shell.ts';
import { Boundary } from './boundary.tsx';
import { DETAILS, PAGES } from './pages.ts';
import { PauseBanner } from './pause.tsx';
import { Sidebar } from './sidebar.tsx';
import { SignIn } from './sign-in.tsx';

function readMe(): Promise<Me | null> {
  return call<Me>('GET', '/me').catch((error: unknown) => {
    if (error instanceof ApiError && error.status === 401) return null;
    throw error;
  });
}

function Frame({ me }: { me: Me }): ReactNode {
  const connection = useLive();
  const [path] = useLocation();
  useLayoutEffect(() => {
    scrollTo(0, 0);
  }, [path]);
  return (
    <div className="frame">
      <a className="skip button" href="#content">
        {shell.skip}
      </a>
      <Sidebar connection={connection} />
      <main id="content" tabIndex={-1}>
        {me.demo && <p className="banner accent">{shell.demo}</p>}
        {connection === 'lost' && (
          <p className="banner bad" role="alert">
            {shell.lost}
          </p>
        )}
        <PauseBanner />
        <Boundary key={path}>
          <Switch>
            {[...PAGES, ...DETAILS].map((page) => (
              <Route key={page.path} path={page.path} component={page.component} />
            ))}
            <Route>
              <Page title={shell.noPage} />
            </Route>
          </Switch>
        </Boundary>
      </main>
    </div>
  );
}

export function App(): ReactNode {
  const asked = useQuery({ queryKey: ME, queryFn: readMe });
  if (asked.data === null) return <SignIn />;
  if (!asked.data) return <main className="door">{asked.error ? <Failure query={asked} /> : <Loading />}</main>;
  return (
    <Session value={asked.data}>
      <Frame me={asked.data} />
    </Session>
  );
}
