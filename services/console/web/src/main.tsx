import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { cache } from './api/cache.ts';
import { App } from './shell/app.tsx';
import { applyTheme } from './shell/theme.ts';
import { language } from './words/language.ts';

document.documentElement.lang = language;
applyTheme();

createRoot(document.getElementById('root') as HTMLElement).render(
  <QueryClientProvider client={cache}>
    <App />
  </QueryClientProvider>,
);
