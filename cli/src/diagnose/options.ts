export interface DiagnoseOptions {
  namespace?: string;
  allNamespaces?: boolean;
  context?: string;
  cluster?: string;
  from?: string;
  record?: string;
  config?: string;
  model: boolean;
  modelOnly?: boolean;
  format: 'text' | 'markdown' | 'json';
}
