import { takeAdvisoryLock } from '@dod/store';
import { sql } from 'drizzle-orm';
import { isPendingSql } from './delivery-queue.ts';
import type { Dependencies } from './dependencies.ts';

/** Once a channel's oldest info-level delivery has waited its interval, it becomes a digest that carries the rest. */
export async function gatherDigests({ store }: Dependencies): Promise<void> {
  await store.transaction(async (tx) => {
    await takeAdvisoryLock(tx, 'gather digests');
    await tx.db.execute(sql`
      update deliveries
      set digest_id = due.id, next_attempt_at = ${tx.now},
          queue = case when deliveries.id = due.id then 'normal' else 'carried' end
      from (select channel, min(id) as id from deliveries where ${isPendingSql} and queue = 'gathering'
            group by channel having min(next_attempt_at) <= ${tx.now}) due
      where ${isPendingSql} and queue = 'gathering' and deliveries.channel = due.channel`);
  });
}
