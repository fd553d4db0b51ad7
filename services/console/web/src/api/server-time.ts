/** The Date header is cut to the second, and takes a while to arrive. */
const TOLERANCE_MS = 3000;

let skew = 0;

export function recordClockSkew({ headers }: Response): void {
  const difference = Date.parse(headers.get('date') ?? '') - Date.now();
  skew = Math.abs(difference) > TOLERANCE_MS ? difference : 0;
}

/** A countdown to an unattended change must be right on a laptop whose clock is not. */
export const serverNow = (): number => Date.now() + skew;
