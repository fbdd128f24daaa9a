export const WORKERS_PATH = '/api/workers';
