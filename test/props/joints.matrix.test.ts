import { ORDERS, RATES, testMechanisms } from "./joint-stage.js";

testMechanisms(RATES.flatMap((rate) => ORDERS.flatMap((order) => [false, true].map((hides) => [rate, order, hides]))));
