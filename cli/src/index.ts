export { createHttpListener } from './http-listener.ts';
export { SERVICE_NAMES, type ServiceName } from './service-names.ts';
export { startServices } from './start-services.ts';
