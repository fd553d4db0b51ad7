// Database clients. Their languages are not read, so none is allowed; what plainly destroys is denied.
import type { ProgramRules } from '../program-rule.ts';

const DESTROYING = /\b(?:drop|truncate|delete\s+from|flushall|flushdb|dropDatabase|deleteMany|shutdown)\b/i;

export const DATABASE_RULES: ProgramRules = {
  'mysql mariadb mysqladmin psql sqlite3 redis-cli mongo mongosh': {
    options: 'own',
    operands: 'text',
    concern: 'program',
    check: (call) => call.args.some((arg) => DESTROYING.test(arg)) && call.flag('destroys'),
  },
  'dropdb dropuser': 'destroys',
};
