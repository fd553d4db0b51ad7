import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { queryClient } from './api/query-cache.ts';
import { language } from './language.ts';
import { App } from './shell/app.tsx';
import { applyTheme } from './shell/theme.ts';

document.documentElement.lang = language;
applyTheme();

createRoot(document.getElementById('root') as HTMLElement).render(
  <QueryClientProvider client={queryClient}>
    <App />
  </QueryClientProvider>,
);
