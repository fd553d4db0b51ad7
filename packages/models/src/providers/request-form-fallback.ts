import { getHttpStatus, isContextOverflow } from '../retries.ts';

/**
 * Servers differ in the optional fields that they take, and say so only with a 400. This tries each form in turn, and
 * from then on starts at the one that worked.
 */
export function createRequestFormFallback<Form>(forms: Form[]): <T>(send: (form: Form) => Promise<T>) => Promise<T> {
  let first = 0;
  return async (send) => {
    for (let index = first; ; index++) {
      try {
        const result = await send(forms[index] as Form);
        first = index;
        return result;
      } catch (error) {
        const isRejected = [400, 422].includes(getHttpStatus(error) ?? 0) && !isContextOverflow(error);
        if (!isRejected || index === forms.length - 1) throw error;
      }
    }
  };
}
