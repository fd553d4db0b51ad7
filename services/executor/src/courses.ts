import { approvals, findPlan } from '@dod/store';
import { eq } from 'drizzle-orm';
import type { Course } from './engine/run.ts';
import { planCourse } from './plans/course.ts';
import { procedureCourse } from './procedures/course.ts';
import type { Runner } from './procedures/dependencies.ts';

/** What an owed run is to do. */
export async function courseOf(runner: Runner, runId: string): Promise<Course | undefined> {
  const { store } = runner;
  const [approval] = await store.query((db) => db.select().from(approvals).where(eq(approvals.planId, runId)));
  if (!approval) return procedureCourse(runner, runId);
  const plan = await store.query((db) => findPlan(db, runId));
  return plan && planCourse(runner, plan, approval);
}
