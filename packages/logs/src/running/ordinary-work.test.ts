import { describe, expect, it } from '@jest/globals';
import { indicatesFault } from './error-importance.ts';
import { summarizeLogErrors } from './log-errors.ts';

/** Lines that repeat every so many seconds, from one second of the log until another. `#N` is a number that changes. */
type Stream = [text: string, every: number, from?: number, until?: number];

function isFault(streams: Stream[], hasComplaint = false): boolean {
  const timed = streams
    .flatMap(([text, every, from = 0, until = 300]) =>
      Array.from({ length: Math.ceil((until - from) / every) }, (_, at) =>
        text.split('\n').map((line) => ({ line: line.replaceAll('#N', String(at + 1)), second: from + at * every })),
      ).flat(),
    )
    .sort((one, other) => one.second - other.second);
  const log = { lines: timed.map(({ line }) => line), times: timed.map(({ second }) => 1.8e12 + second * 1000) };
  return summarizeLogErrors(log).errors.some((error) => indicatesFault(error, { hasComplaint }));
}

// No pattern knows these words, so only order and time can decide.
const [WORK, OTHER_WORK, ERROR] = ['INFO blick #N', 'INFO trund #N', 'ERROR zorp #N'];
const START_UP: Stream = ['INFO bean #N', 0.1, 0, 4];

describe('an error in unknown words', () => {
  it.each<[string, Stream[]]>([
    [
      'takes the place of one kind of work, while more of another goes on',
      [
        [OTHER_WORK, 1],
        [WORK, 8, 0, 150],
        [ERROR, 8, 150],
      ],
    ],
    [
      'takes the place of the work, as a warning',
      [
        [WORK, 2, 0, 150],
        ['WARN zorp #N', 2, 150],
      ],
    ],
    ['ends every attempt, however many lines an attempt has', [[`${WORK}\n${OTHER_WORK}\nINFO glim #N\n${ERROR}`, 60]]],
    [
      'is all that a program logs between its heartbeats',
      [
        ['INFO heartbeat ok', 1],
        [ERROR, 5],
      ],
    ],
    ['names one server again and again', [['ERROR zorp from 10.1.2.3:5432', 5]]],
  ])('is a fault if it %s', (_, streams) => {
    expect(isFault(streams)).toBe(true);
  });

  it.each<[string, Stream[]]>([
    [
      'has always gone with a third of the work',
      [
        [WORK, 3],
        [ERROR, 6],
      ],
    ],
    ['comes as often as work that is told in the past tense', [[`INFO blick #N zorbled\n${ERROR}`, 3]]],
    ['came with the first work after a slow start', [START_UP, [WORK, 4, 100], [ERROR, 9, 100]]],
    [
      'came with the next phase of a job',
      [
        ['INFO page #N exported', 2, 0, 150],
        ['INFO page #N verified', 2, 150],
        [ERROR, 5, 150],
      ],
    ],
    ['is the only line of a quiet server, once a minute', [[ERROR, 60]]],
    ['names another caller each time', [['ERROR zorp from 10.1.2.#N', 5]]],
    [
      'names another host each time, while work goes on',
      [
        [WORK, 2],
        ['ERROR https://s#N.example.com/: certificate has expired', 5],
      ],
    ],
  ])('is no fault if it %s', (_, streams) => {
    expect(isFault(streams)).toBe(false);
  });

  it('needs less of the work when an alert complains', () => {
    expect(
      isFault(
        [
          [WORK, 3],
          [ERROR, 6],
        ],
        true,
      ),
    ).toBe(true);
  });
});

it("reads the traceback under a headline of Python's servers as one error", () => {
  const lines = [
    'Exception in thread worker:',
    'Traceback (most recent call last):',
    '  File "a.py", line 1',
    'OSError: bad disk',
  ];
  expect(summarizeLogErrors({ lines }).errors).toMatchObject([{ line: { message: 'OSError: bad disk' } }]);
});
