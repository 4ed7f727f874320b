import { buildProduct } from './steps/product.mjs';
import { runScript } from './support/script.mjs';

const parts = process.argv.slice(2);

runScript(() => buildProduct(parts.length > 0 ? parts : undefined));
