import type { Redact } from '@dod/observations';
import type { StatusCondition } from '../../model/object.ts';
import { noneToNull, parseTimestamp } from '../value-parsers.ts';
import type { DescribeSection } from './section.ts';

export function parseConditions(object: DescribeSection, redact: Redact): StatusCondition[] {
  return object.table('Conditions').map((row) => ({
    type: row.TYPE ?? '',
    status: row.STATUS ?? '',
    reason: noneToNull(row.REASON) ?? undefined,
    message: row.MESSAGE ? redact(row.MESSAGE) : undefined,
    since: parseTimestamp(row.LASTTRANSITIONTIME),
  }));
}
