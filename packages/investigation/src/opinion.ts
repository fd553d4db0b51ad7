import type { ModelWork, Report } from './report.ts';

/** What a model made of a case, after every check. It is plain data, kept apart from the report of code. */
export interface Opinion extends Pick<Report, 'findings' | 'recommendations' | 'limitations'> {
  work: ModelWork;
  observations: Record<string, string>;
  /** The calls whose results it quotes. Making them again shows whether it still holds. */
  restsOn: { name: string; args: unknown }[];
}
