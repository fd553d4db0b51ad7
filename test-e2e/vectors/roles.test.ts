// Needs a Postgres with pgvector: DOD_POSTGRES names its program.
import { createTestDatabase } from '@dod/servers/testing';
import { grantPostgresRoles, migrate } from '@dod/store';
import { expect, it } from '@jest/globals';
import { queryDatabase } from '../harness/isolated-services.ts';

it('lets only learning make and fill the table of vectors, and the others read it', async () => {
  const { url, remove } = await createTestDatabase(migrate);
  try {
    const [learning, other] = await grantPostgresRoles(url, { learning: 'one', console: 'two' });
    const as = (role: string | undefined, statement: string) => queryDatabase(url, `set role ${role}; ${statement}`);
    await expect(as(other, 'select make_knowledge_vectors(3)')).rejects.toThrow('permission denied');
    await as(learning, 'select make_knowledge_vectors(3); delete from knowledge_vectors');
    await as(other, 'select from knowledge_vectors');
    await expect(as(other, 'delete from knowledge_vectors')).rejects.toThrow('permission denied');
    await expect(as(learning, 'drop table knowledge_vectors')).rejects.toThrow('must be owner');
  } finally {
    await remove();
  }
});
