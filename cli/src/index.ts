export { createListener } from './listener.ts';
export { SERVICE_NAMES, type ServiceName } from './service-names.ts';
export { startServices } from './services.ts';
