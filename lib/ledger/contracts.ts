import { z } from 'zod';
import { RESULT_SCHEMA, resultSchema } from './result';
import { transitions, WORK_SCHEMA, workSchema } from './work';

function exported(schema: z.ZodType, $id: string): object {
  return { $id, ...z.toJSONSchema(schema, { io: 'input', reused: 'ref' }) };
}

/** The JSON Schemas for programs that cannot import ours, by their path in the package. */
export function contracts(): Record<string, object> {
  return {
    'contracts/work.schema.json': { ...exported(workSchema, WORK_SCHEMA), 'x-transitions': transitions },
    'contracts/project-result.schema.json': exported(resultSchema, RESULT_SCHEMA),
  };
}
