const KEY = 'dod-theme';

/** With no choice saved, the style sheet follows the system. */
export function applyTheme(): void {
  document.documentElement.dataset.theme = localStorage.getItem(KEY) ?? 'system';
}

export function switchTheme(): void {
  const system = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  if ((localStorage.getItem(KEY) ?? system) === system) localStorage.setItem(KEY, system === 'dark' ? 'light' : 'dark');
  else localStorage.removeItem(KEY);
  applyTheme();
}
