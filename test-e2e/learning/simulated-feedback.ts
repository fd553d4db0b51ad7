// A simulated team. It wants a person for any plan whose score is above a line of its own, and is not consistent:
// each judgement wavers by some points, and one answer in twenty is the opposite of what was meant.
export interface SimulatedTeam {
  name: string;
  line: number;
}

export const SIMULATED_TEAMS: SimulatedTeam[] = [
  { name: 'far more careful than the default', line: 38 },
  { name: 'more careful', line: 48 },
  { name: 'bolder', line: 74 },
  { name: 'content with the default', line: 60 },
];
export const SIMULATED_DAYS = 90;
const PLANS_A_DAY = 12;
const SHARE_ANSWERED = 0.5;

export interface SimulatedPlan {
  score: number;
  needsPerson: boolean;
  /** What the team said, if it said anything. */
  said: boolean | undefined;
}

/** The plans of each day. The same seed gives the same stream. */
export function simulatePlans({ line }: SimulatedTeam, seed: number): SimulatedPlan[][] {
  let state = seed * 7919;
  const random = (): number => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  return Array.from({ length: SIMULATED_DAYS }, () =>
    Array.from({ length: PLANS_A_DAY }, () => {
      const score = 20 + Math.round(random() * 130) / 2;
      const needsPerson = score + (random() + random() - 1) * 10 > line;
      const said = random() < 0.05 ? !needsPerson : needsPerson;
      return { score, needsPerson, said: random() < SHARE_ANSWERED ? said : undefined };
    }),
  );
}
