import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { CurrentUser } from '#api-types';
import { appendQueryString, callApi } from '../api/client.ts';
import { CURRENT_USER_QUERY_KEY, queryClient, setCurrentUser } from '../api/query-cache.ts';
import { createSubmitHandler, InputField } from '../components/form.tsx';
import { ErrorNotice } from '../components/query-boundary.tsx';
import { language, switchLanguage } from '../language.ts';
import { commonLabels } from '../messages/index.ts';

export function SignInPage(): ReactNode {
  const { data: methods } = useQuery({
    queryKey: ['/auth/methods'],
    queryFn: async () =>
      (await (await fetch('/auth/methods')).json()) as { oidc: boolean; failure?: Record<string, string> },
    // A failure is told only once.
    staleTime: Infinity,
  });
  const signIn = useMutation({
    mutationFn: (token?: string) => callApi<CurrentUser>('POST', '/session', { token }),
    onSuccess(me) {
      queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== CURRENT_USER_QUERY_KEY[0] });
      setCurrentUser(me);
    },
  });
  return (
    <main className="centered">
      <form className="stack" onSubmit={createSubmitHandler(({ token }) => signIn.mutate(token))}>
        <img src="/icon.svg" alt="" width="36" height="36" />
        <h1>{commonLabels.signInTitle}</h1>
        {methods?.failure && (
          <p className="notice bad" role="alert">
            {methods.oidc && commonLabels.signOnFailed} {methods.failure[language] ?? methods.failure.en}
          </p>
        )}
        {methods?.oidc && (
          <a
            className="button primary"
            href={appendQueryString('/auth/login', { next: location.pathname + location.search })}
          >
            {commonLabels.singleSignOn}
          </a>
        )}
        <InputField
          label={commonLabels.token}
          name="token"
          type="password"
          autoComplete="current-password"
          required
          autoFocus
        />
        <ErrorNotice error={signIn.error} />
        <button type="submit" className={methods?.oidc ? '' : 'primary'} disabled={signIn.isPending}>
          {commonLabels.signIn}
        </button>
        <p className="muted">{commonLabels.tokenHint}</p>
        <pre>dod token create you@example.com</pre>
        <button type="button" className="plain" onClick={switchLanguage}>
          {commonLabels.otherLanguage}
        </button>
      </form>
    </main>
  );
}
