// Reads the ground's depth. Writes its nearness, of which blending keeps the greatest.

centroid in float depth;
out float nearness;

void main() { nearness = 1.0 / depth; }
