#include "predict/contiguous/mutator.h"

void mutator_set_eden(struct mutator *mutator, double eden)
{
	const struct curve *curve = &mutator->lifetime->curve;
	double edens = eden / mutator->model->work.eden;
	double volume, row;

	if (fabs(eden - mutator->tabulated_eden) <= 0.02 * eden)
		return;
	row = volume = curve_volume(curve, edens, mutator->scenario->spread);
	mutator->tabulated_eden = eden;
	mutator->recent_volume = min(1, volume);
	mutator->earlier_volume = volume - mutator->recent_volume;
	for (int age = 1; age <= OLDEST_AGE; age++) {
		double next =
			curve_volume(curve, (age + 1) * edens, mutator->scenario->spread) - volume;

		mutator->survival[age] = row > 1e-9 ? clamp(next / row, 0, 1) : 0;
		volume += next;
		row = next;
	}
}

static double built_so_far(const struct mutator *mutator)
{
	const struct reconstruction *work = &mutator->model->work;
	double bytes = 0;

	if (mutator->allocated >= mutator->model->lifetimes.start_up_bytes)
		return mutator->lifetime->permanent;
	for (size_t i = 0; i < work->count && i < BLOCK_GCS; i++) {
		const struct logged_gc *step = &work->steps[i];
		double built = mutator->lifetime->built[i];

		bytes += built *
			 clamp((mutator->allocated - step->end + step->eden) /
				       max(built, mutator->scenario->build_share * step->eden),
			       0, 1);
	}
	return bytes;
}

bool mutator_allocate(struct mutator *mutator, double bytes, bool stop)
{
	const struct reconstruction *work = &mutator->model->work;
	double start = mutator->allocated, fresh = 0, steps = 0;
	bool forced = false;

	mutator->allocated += bytes;
	for (;; mutator->at++) {
		const struct logged_gc *step = mutator_step(mutator);

		if (step->end > start + step->eden / 2) {
			fresh += mutator->lifetime->fresh[mutator->at];
			steps++;
		}
		if (step->gc->forced_full && step->end > start &&
		    step->end <= mutator->allocated + KB) {
			forced = true;
			if (stop) {
				mutator->allocated = step->end;
				break;
			}
		}
		if (step->end + step->eden / 2 >= mutator->allocated ||
		    mutator->at + 1 == work->count)
			break;
	}
	mutator->earlier_fresh =
		or_else(ratio(fresh, steps), mutator->lifetime->fresh[mutator->at]);
	mutator->fresh_built = built_so_far(mutator) - mutator->built;
	mutator->built += mutator->fresh_built;
	return forced;
}

double mutator_live_set(const struct mutator *mutator)
{
	const struct logged_gc *step = mutator_step(mutator);
	double low = clamp(mutator->lifetime->permanent, step->live_low, step->live_high);

	return low + mutator->scenario->live * (step->live_high - low);
}

double mutator_fresh(const struct mutator *mutator)
{
	return mutator->scenario->load *
	       (mutator->lifetime->fresh[mutator->at] * mutator->recent_volume +
		mutator->earlier_fresh * mutator->earlier_volume);
}
