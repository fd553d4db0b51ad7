export interface DiagnoseOptions {
  namespace?: string[];
  selector?: string;
  kubeconfig?: string;
  output?: DiagnoseOptions['format'];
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
