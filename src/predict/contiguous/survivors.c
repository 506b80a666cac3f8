#include "predict/contiguous/survivors.h"

double survivors_thin(struct survivors *survivors, const double *survival)
{
	double total = 0;
	int oldest = 0;

	for (int age = 1; age <= survivors->oldest; age++) {
		double bytes =
			(survivors->mortal[age] *= survival[age]) + survivors->permanent[age];

		total += bytes;
		oldest = bytes >= 1 ? age : oldest;
	}
	survivors->oldest = oldest;
	return survivors->total = total;
}

double survivors_copy(struct survivors *survivors, double mortal, double permanent, int threshold,
		      double capacity)
{
	double all = survivors->total + mortal + permanent, young = all, fits;

	survivors->mortal[0] = mortal;
	survivors->permanent[0] = permanent;
	for (; survivors->oldest >= threshold; survivors->oldest--)
		young -= survivors->mortal[survivors->oldest] +
			 survivors->permanent[survivors->oldest];
	/* Objects are copied as they are reached, so an overflow hits all ages alike. */
	fits = young > capacity ? capacity / young : 1;
	for (int age = ++survivors->oldest; age > 0; age--) {
		survivors->mortal[age] = fits * survivors->mortal[age - 1];
		survivors->permanent[age] = fits * survivors->permanent[age - 1];
	}
	survivors->total = fits * young;
	return all - survivors->total;
}

int survivors_threshold(const struct survivors *survivors, double desired, int max_threshold)
{
	double total = 0;

	if (survivors->total <= desired)
		return max_threshold;
	for (int age = 1; age <= survivors->oldest && age < max_threshold; age++) {
		total += survivors->mortal[age] + survivors->permanent[age];
		if (total > desired)
			return age;
	}
	return max_threshold;
}
