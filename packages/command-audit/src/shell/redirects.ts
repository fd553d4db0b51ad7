import type { Redirection } from 'unbash';
import { auditPathRead } from '../paths/audit-path.ts';
import { auditSubstitutions, expandAssignmentValue, expandWord, type ShellExpansionContext } from './expand-word.ts';
import { listWorkingFolders } from './variable-scope.ts';

/** `mayDetach`: it would do no harm if what stands before the redirection ran in the background. */
export function auditRedirect(expander: ShellExpansionContext, redirect: Redirection, mayDetach = false): void {
  const { audit, scope } = expander;
  const { operator, descriptor } = redirect;
  // dash takes the 10 of `10>` as an argument, and `&>` as the end of a background command.
  const isPosix = !descriptor || (descriptor.type === 'FileDescriptor' && descriptor.end - descriptor.pos === 1);
  if (!isPosix || (operator.startsWith('&') && !mayDetach)) audit.flag('dialect', operator);

  if (redirect.type === 'HereDoc') {
    // Shells disagree on where a here-document ends.
    audit.flag(redirect.closing ? 'dialect' : 'syntax', operator);
    return auditSubstitutions(expander, redirect);
  }
  if (!redirect.target) return audit.flag('syntax', operator);
  if (redirect.type === 'HereString') return void expandAssignmentValue(expander, redirect.target);

  for (const target of expandWord(expander, redirect.target).map((fields) => fields.join(' '))) {
    const subject = `${operator} ${target}`;
    if (target === '/dev/null' || (operator.endsWith('&') && /^[0-2-]$/.test(target))) continue;
    if (/^\/dev\/(?:tcp|udp)\//.test(target)) audit.flag('sends', subject);
    else if (operator === '<') {
      for (const [concern, path] of auditPathRead(audit, listWorkingFolders(scope), target, 'file'))
        audit.flag(concern, path);
    } else {
      const isStream = operator.endsWith('&') ? /^\d+$/.test(target) : /^\/dev\/std(?:out|err)$/.test(target);
      audit.flag(isStream ? 'usage' : 'writes', subject);
    }
  }
}
