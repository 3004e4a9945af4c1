//! What the drawing of places says.

messages! {
    area_searched(cells, measured, matched) {
        en: "Geohash cells read: {cells}. Places measured: {measured}. Inside: {matched}.",
        zh: "读了 {cells} 个 geohash 格子，量了 {measured} 个点，{matched} 个在范围内。",
    }
    place_score(member, score) { en: "{member} has score {score}", zh: "{member} 的分数是 {score}" }
    places_plotted(plotted, total) { en: "{plotted} of {total} drawn", zh: "画出 {plotted}/{total}" }
    about_geo {
        en: "A sorted set. Each score interleaves the bits of longitude and latitude, so a cell of the map is a range of scores.",
        zh: "其实是有序集合。分数由经纬度的二进制位交错而成，地图上的一个格子就是一段分数。",
    }
}
