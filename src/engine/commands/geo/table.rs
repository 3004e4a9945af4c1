//! The declarations of the geo commands.

use super::places;
use super::search::{self, Centre};
use crate::engine::command::{Begin, Command, Keys};

const CITIES: &str = "GEOADD cities 116.40 39.90 beijing 117.20 39.13 tianjin 121.47 31.23 shanghai";

/// The key after `word`, which is looked for from argument `from` on.
const fn destination(word: &'static str, from: isize) -> Keys {
    Keys { begin: Begin::Keyword { word, from }, ..Keys::at(0, "OW update") }
}

pub const COMMANDS: &[Command] = &[
    Command::new("geoadd", -5, places::geoadd)
        .flags("write denyoom")
        .keys(&[Keys::at(1, "RW update")])
        .syntax("key [NX|XX] [CH] longitude latitude member [longitude latitude member ...]")
        .about("Store places in a sorted set, each with its geohash as its score.", "把地点存入有序集合，分数就是它的 geohash。")
        .facts("3.2.0", "O(log(N))", "@geo")
        .example(&[CITIES, "ZSCORE cities beijing"]),
    Command::new("geopos", -2, places::geopos)
        .flags("readonly")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key [member [member ...]]")
        .about("Read the longitude and latitude of places.", "读取地点的经度和纬度。")
        .facts("3.2.0", "O(1)", "@geo")
        .example(&[CITIES, "GEOPOS cities beijing"]),
    Command::new("geohash", -2, places::geohash)
        .flags("readonly")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key [member [member ...]]")
        .about("Read the positions of places as standard geohash text.", "以标准 geohash 字符串返回地点的位置。")
        .facts("3.2.0", "O(1)", "@geo")
        .example(&[CITIES, "GEOHASH cities beijing tianjin"]),
    Command::new("geodist", -4, places::geodist)
        .flags("readonly")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key member1 member2 [M|KM|FT|MI]")
        .about("Measure the distance between two places.", "计算两个地点之间的距离。")
        .facts("3.2.0", "O(1)", "@geo")
        .example(&[CITIES, "GEODIST cities beijing shanghai KM"]),
    Command::new("geosearch", -7, search::geosearch)
        .flags("readonly")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key <FROMMEMBER member|FROMLONLAT longitude latitude> <BYRADIUS radius <M|KM|FT|MI>|BYBOX width height <M|KM|FT|MI>> [ASC|DESC] [COUNT count [ANY]] [WITHCOORD] [WITHDIST] [WITHHASH]")
        .about("Find the places inside a circle or a box.", "查找圆形或矩形范围内的地点。")
        .facts("6.2.0", "O(N+log(M))", "@geo")
        .example(&[CITIES, "GEOSEARCH cities FROMMEMBER beijing BYRADIUS 200 KM ASC WITHDIST"]),
    Command::new("geosearchstore", -8, search::geosearch)
        .flags("write denyoom")
        .keys(&[Keys::at(1, "OW update"), Keys::at(2, "RO access")])
        .syntax("destination source <FROMMEMBER member|FROMLONLAT longitude latitude> <BYRADIUS radius <M|KM|FT|MI>|BYBOX width height <M|KM|FT|MI>> [ASC|DESC] [COUNT count [ANY]] [STOREDIST]")
        .about("Store the places inside a circle or a box under another key.", "查找圆形或矩形范围内的地点，把结果存到另一个键里。")
        .facts("6.2.0", "O(N+log(M))", "@geo")
        .example(&[CITIES, "GEOSEARCHSTORE near cities FROMLONLAT 117 39 BYBOX 400 400 KM"]),
    Command::new("georadius", -6, |call, args| search::georadius(call, args, Centre::Coordinates))
        .flags("write denyoom movablekeys")
        .keys(&[Keys::at(1, "RO access"), destination("STORE", 6), destination("STOREDIST", 6)])
        .syntax("key longitude latitude radius <M|KM|FT|MI> [WITHCOORD] [WITHDIST] [WITHHASH] [COUNT count [ANY]] [ASC|DESC] [STORE key|STOREDIST key]")
        .about("Find the places within a distance of a point, and store them if asked.", "查找某个坐标周围一定距离内的地点，也可以保存结果。")
        .facts("3.2.0", "O(N+log(M))", "@geo")
        .replaced_by("GEOSEARCH GEOSEARCHSTORE BYRADIUS")
        .example(&[CITIES, "GEORADIUS cities 117 39 200 KM WITHDIST"]),
    Command::new("georadius_ro", -6, |call, args| search::georadius(call, args, Centre::Coordinates))
        .flags("readonly")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key longitude latitude radius <M|KM|FT|MI> [WITHCOORD] [WITHDIST] [WITHHASH] [COUNT count [ANY]] [ASC|DESC]")
        .about("Find the places within a distance of a point; read-only.", "查找某个坐标周围一定距离内的地点（只读）。")
        .facts("3.2.10", "O(N+log(M))", "@geo")
        .replaced_by("GEOSEARCH BYRADIUS")
        .example(&[CITIES, "GEORADIUS_RO cities 117 39 200 KM"]),
    Command::new("georadiusbymember", -5, |call, args| search::georadius(call, args, Centre::Member))
        .flags("write denyoom movablekeys")
        .keys(&[Keys::at(1, "RO access"), destination("STORE", 5), destination("STOREDIST", 5)])
        .syntax("key member radius <M|KM|FT|MI> [WITHCOORD] [WITHDIST] [WITHHASH] [COUNT count [ANY]] [ASC|DESC] [STORE key|STOREDIST key]")
        .about("Find the places within a distance of a member, and store them if asked.", "查找某个成员周围一定距离内的地点，也可以保存结果。")
        .facts("3.2.0", "O(N+log(M))", "@geo")
        .replaced_by("GEOSEARCH GEOSEARCHSTORE BYRADIUS FROMMEMBER")
        .example(&[CITIES, "GEORADIUSBYMEMBER cities beijing 200 KM WITHDIST"]),
    Command::new("georadiusbymember_ro", -5, |call, args| search::georadius(call, args, Centre::Member))
        .flags("readonly")
        .keys(&[Keys::at(1, "RO access")])
        .syntax("key member radius <M|KM|FT|MI> [WITHCOORD] [WITHDIST] [WITHHASH] [COUNT count [ANY]] [ASC|DESC]")
        .about("Find the places within a distance of a member; read-only.", "查找某个成员周围一定距离内的地点（只读）。")
        .facts("3.2.10", "O(N+log(M))", "@geo")
        .replaced_by("GEOSEARCH BYRADIUS FROMMEMBER")
        .example(&[CITIES, "GEORADIUSBYMEMBER_RO cities beijing 200 KM"]),
];
