import { type Plan, replay } from '@dod/procedures';
import { Refusal } from '@dod/runtime';
import { type Approval, approvals, findPlan } from '@dod/store';
import { eq } from 'drizzle-orm';
import type { Course } from './engine/run.ts';
import { endingOf, planCourse } from './plans/course.ts';
import { finish } from './plans/finish.ts';
import { leasesOf, procedureCourse } from './procedures/course.ts';
import type { Runner } from './procedures/runner.ts';
import { bindSop, openSop } from './procedures/sop.ts';

/** Starts an approved SOP. From then on it is an ordinary procedure run. */
async function sopCourse(
  runner: Runner,
  plan: Plan,
  approval: Approval,
  use: NonNullable<Plan['procedure']>,
): Promise<Course> {
  const targets = await bindSop(runner, plan.cluster, use)
    .then(({ binding }) => leasesOf(runner, replay({ ...binding, runId: plan.id }, [])))
    .catch((error: unknown) => {
      // The plan is going to lapse, so it needs no lease on a target.
      if (error instanceof Refusal) return [plan.id];
      throw error;
    });
  const course: Course = {
    approval,
    targets,
    async attempt(hold) {
      const begun = await procedureCourse(runner, plan.id);
      if (begun) return begun.attempt(hold);
      const claim = { ...hold, plan, approval, steps: [] };
      try {
        await openSop(runner, hold, plan, approval, use);
      } catch (error) {
        const ending = await endingOf(runner, claim, error);
        if (ending) await finish(runner, claim, ending);
        return ending !== undefined;
      }
      return course.attempt(hold);
    },
  };
  return course;
}

/** Loads a pending run, and chooses how to execute it. */
export async function courseOf(runner: Runner, runId: string): Promise<Course | undefined> {
  const { store } = runner;
  const [approval] = await store.query((db) => db.select().from(approvals).where(eq(approvals.planId, runId)));
  const begun = await procedureCourse(runner, runId);
  if (begun || !approval) return begun && { ...begun, approval };
  const plan = await store.query((db) => findPlan(db, runId));
  return (
    plan && (plan.procedure ? sopCourse(runner, plan, approval, plan.procedure) : planCourse(runner, plan, approval))
  );
}
