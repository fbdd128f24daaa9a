import type { Language } from '../types';
import { bash } from './bash';
import { js } from './js';
import { python } from './python';
import { r } from './r';
import type { Driver } from './types';

export const drivers: Record<Language, Driver> = { bash, python, js, r };
