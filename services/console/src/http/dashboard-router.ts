import express, { type Router } from 'express';

const HEADERS = new Map([
  [
    'Content-Security-Policy',
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  ],
  ['Cross-Origin-Opener-Policy', 'same-origin'],
  ['X-Content-Type-Options', 'nosniff'],
  ['Referrer-Policy', 'no-referrer'],
]);

/** The dashboard's files, and its index page for any other address that a browser opens. */
export function createDashboardRouter(folder: string): Router {
  const router = express.Router();
  router.use(express.static(folder, { setHeaders: (response) => response.setHeaders(HEADERS) }));
  router.use((request, response, next) => {
    const opened = request.get('accept')?.includes('text/html') && !/^\/(?:api|mcp|webhook)\b/.test(request.path);
    if (opened) response.setHeaders(HEADERS).sendFile('index.html', { root: folder });
    else next();
  });
  return router;
}
