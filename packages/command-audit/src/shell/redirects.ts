import type { Redirection } from 'unbash';
import { judgePath } from '../paths/paths.ts';
import { type Expander, expandValue, expandWord, searchInside } from './expand.ts';
import { foldersOf } from './scope.ts';

/** `mayDetach`: it would do no harm if what stands before the redirection ran in the background. */
export function judgeRedirect(expander: Expander, redirect: Redirection, mayDetach = false): void {
  const { inquiry, scope } = expander;
  const { operator, descriptor } = redirect;
  // dash takes the 10 of `10>` as an argument, and `&>` as the end of a background command.
  const isPosix = !descriptor || (descriptor.type === 'FileDescriptor' && descriptor.end - descriptor.pos === 1);
  if (!isPosix || (operator.startsWith('&') && !mayDetach)) inquiry.flag('dialect', operator);

  if (redirect.type === 'HereDoc') {
    // Shells disagree on where a here-document ends.
    inquiry.flag(redirect.closing ? 'dialect' : 'syntax', operator);
    return searchInside(expander, redirect);
  }
  if (!redirect.target) return inquiry.flag('syntax', operator);
  if (redirect.type === 'HereString') return void expandValue(expander, redirect.target);

  for (const target of expandWord(expander, redirect.target).map((fields) => fields.join(' '))) {
    const subject = `${operator} ${target}`;
    if (target === '/dev/null' || (operator.endsWith('&') && /^[0-2-]$/.test(target))) continue;
    if (/^\/dev\/(?:tcp|udp)\//.test(target)) inquiry.flag('sends', subject);
    else if (operator === '<') {
      for (const [concern, path] of judgePath(inquiry, foldersOf(scope), target, 'file')) inquiry.flag(concern, path);
    } else {
      const isStream = operator.endsWith('&') ? /^\d+$/.test(target) : /^\/dev\/std(?:out|err)$/.test(target);
      inquiry.flag(isStream ? 'usage' : 'writes', subject);
    }
  }
}
