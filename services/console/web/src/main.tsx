import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { cache } from './api/cache.ts';
import { App } from './shell/app.tsx';
import { applyTheme } from './shell/theme.ts';
import { language } from './words/language.ts';

// Cards and tickets link to /#/incidents/ID.
function followFragment(): void {
  if (location.hash.startsWith('#/incidents/')) history.replaceState(null, '', location.hash.slice(1));
}
followFragment();
addEventListener('hashchange', followFragment);

document.documentElement.lang = language;
applyTheme();

createRoot(document.getElementById('root') as HTMLElement).render(
  <QueryClientProvider client={cache}>
    <App />
  </QueryClientProvider>,
);
