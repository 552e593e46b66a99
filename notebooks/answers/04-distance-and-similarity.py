# %% try1 misconception
# Drop the signs before adding, or gaps in opposite directions cancel.
by_manhattan = 1
by_euclidean = (4 + 36 + 9) ** 0.5
by_max = 6
by_order_3 = (8 + 216 + 27) ** (1 / 3)

# %% try1 misconception
# That is the squared distance. Take its square root.
by_manhattan = 2 + 6 + 3
by_euclidean = 49
by_max = 6
by_order_3 = (8 + 216 + 27) ** (1 / 3)

# %% try1 misconception
# The largest gap is the largest in size, whichever way it goes.
by_manhattan = 2 + 6 + 3
by_euclidean = (4 + 36 + 9) ** 0.5
by_max = 3
by_order_3 = (8 + 216 + 27) ** (1 / 3)

# %% try1 misconception
# After cubing, take the cube root and not the square root.
by_manhattan = 2 + 6 + 3
by_euclidean = (4 + 36 + 9) ** 0.5
by_max = 6
by_order_3 = 251**0.5

# %% try2 misconception
# That is the distance in the original units. Divide each gap by its standard deviation
# first.
scaled_distance = 904**0.5

# %% try2 misconception
# That is the Manhattan distance. Square the scaled gaps, add them and take the root.
scaled_distance = 1.75

# %% try2 misconception
# Square the whole scaled gap, so that the standard deviation is squared too.
scaled_distance = (900 / 40 + 4 / 2) ** 0.5

# %% try3 misconception
# Count differences in both directions: jam is one too.
basket_hamming = 2
basket_matching = 3 / 20
basket_jaccard = 3 / 5

# %% try3 misconception
# That is the fraction that agree, a similarity. The distance is the fraction that differ.
basket_hamming = 3
basket_matching = 17 / 20
basket_jaccard = 3 / 5

# %% try3 misconception
# That is the Jaccard similarity. The distance counts the products in only one basket.
basket_hamming = 3
basket_matching = 3 / 20
basket_jaccard = 2 / 5

# %% try3 misconception
# Bread and milk are in both baskets, but each is one product. Count them once.
basket_hamming = 3
basket_matching = 3 / 20
basket_jaccard = 3 / 7

# %% try4 misconception
# That is the fraction that agree. The distance is the fraction that differ.
shoppers_matching = 1 / 3
item_steps = 4
city_km = great_circle(place.loc["Paris"], place.loc["Tokyo"])

# %% try4 misconception
# That reaches the shared group. Count the steps down to the other item as well.
shoppers_matching = 2 / 3
item_steps = 2
city_km = great_circle(place.loc["Paris"], place.loc["Tokyo"])

# %% try4 misconception
# That is in degrees, on a flat map. Use the great-circle distance.
shoppers_matching = 2 / 3
item_steps = 4
city_km = euclidean(place.loc["Paris"], place.loc["Tokyo"])

# %% try5 misconception
# A vector's length is the root of its sum of squares, not the number of words in the
# text.
similarity = 6 / (6 * 5)

# %% try5 misconception
# Take the square root of each sum of squares to get the lengths.
similarity = 6 / 70

# %% try5 misconception
# That records only whether each word occurs. Use how many times it does.
similarity = 2 / 4

# %% try5 misconception
# The lengths must include the words that the other text lacks.
similarity = 6 / np.sqrt(8 * 5)

# %% try5 misconception
# That is the cosine distance. The similarity is the cosine itself.
similarity = 1 - 6 / np.sqrt(70)

# %% try6 misconception
# When the two letters match, the diagonal move is free.
last_row = [4, 4, 4, 4]

# %% try6 misconception
# When the last two letters match, the diagonal move into the corner is free.
last_row = [4, 3, 3, 3]

# %% try6 misconception
# A substitution costs 1 here, not 2.
last_row = [4, 3, 4, 3]

# %% try6 misconception
# Include the left column, which is the cost of deleting every letter.
last_row = [3, 3, 2]

# %% try7 misconception
# Lengths are numbers on a line, so a detour is never shorter. Can two different words be
# 0 apart?
lengths = "triangle"
cycling = "symmetry"
fares = "triangle"

# %% try7 misconception
# The shortest time already allows for every detour. Compare the ride there with the ride
# back.
lengths = "identity"
cycling = "triangle"
fares = "triangle"

# %% try7 misconception
# The fare is the same both ways. Compare the direct flight with two flights that connect.
lengths = "identity"
cycling = "symmetry"
fares = "symmetry"
