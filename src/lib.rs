//! redlab
