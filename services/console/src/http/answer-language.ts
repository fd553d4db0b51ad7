// A client may ask for a language with Dod-Language. Accept-Language is not used, as every browser sends one unasked.
import { LANGUAGES, type Language } from '@dod/runtime';
import type { Request, RequestHandler } from 'express';

/** Sets Content-Language, if the client names a language or says `configured`. */
export const createAnswerLanguageHandler =
  (configured: Language): RequestHandler =>
  (request, response, next) => {
    const asked = request.get('Dod-Language');
    const language = asked === 'configured' ? configured : LANGUAGES.find((one) => one === asked);
    if (language) response.set('Content-Language', language);
    next();
  };

export const getAnswerLanguage = ({ res }: Pick<Request, 'res'>): Language =>
  LANGUAGES.find((one) => one === res?.get('Content-Language')) ?? 'en';
