// The cells that the sweeps have left, one fan after another in a buffer.

layout(binding = GLOAM_CELLS_SAMPLER) uniform samplerBuffer all_cells;

struct Cells {
    int first, rays;
};

Real cell_at(ivec4 index) {
    return Real(texelFetch(all_cells, index.x).x, texelFetch(all_cells, index.y).x, texelFetch(all_cells, index.z).x,
                texelFetch(all_cells, index.w).x);
}

Interval cells_at(Cells cells, Real ray, Real row) {
    ivec4 index = cells.first + ivec4(row) * cells.rays + ivec4(ray);
    return Interval(cell_at(index), cell_at(index + 1));
}
