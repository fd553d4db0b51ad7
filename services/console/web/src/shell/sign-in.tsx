import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Me } from '#wire';
import { cache, ME, setMe } from '../api/cache.ts';
import { call, withQuery } from '../api/client.ts';
import { Field, submitted } from '../parts/form.tsx';
import { Refused } from '../parts/loaded.tsx';
import { switchLanguage } from '../words/language.ts';
import { shell } from '../words/shell.ts';

export function SignIn(): ReactNode {
  const { data: methods } = useQuery({
    queryKey: ['/auth/methods'],
    queryFn: async () => (await (await fetch('/auth/methods')).json()) as { oidc: boolean },
  });
  const signIn = useMutation({
    mutationFn: (token?: string) => call<Me>('POST', '/session', { token }),
    onSuccess(me) {
      cache.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== ME[0] });
      setMe(me);
    },
  });
  return (
    <main className="door">
      <form className="stack" onSubmit={submitted(({ token }) => signIn.mutate(token))}>
        <img src="/icon.svg" alt="" width="36" height="36" />
        <h1>{shell.signInTitle}</h1>
        {methods?.oidc && (
          <a className="button primary" href={withQuery('/auth/login', { next: location.pathname + location.search })}>
            {shell.singleSignOn}
          </a>
        )}
        <Field label={shell.token} name="token" type="password" autoComplete="current-password" required autoFocus />
        <Refused error={signIn.error} />
        <button type="submit" className={methods?.oidc ? '' : 'primary'} disabled={signIn.isPending}>
          {shell.signIn}
        </button>
        <p className="faint">{shell.tokenHint}</p>
        <pre>dod token create you@example.com</pre>
        <button type="button" className="plain" onClick={switchLanguage}>
          {shell.otherLanguage}
        </button>
      </form>
    </main>
  );
}
