// C:\  
int hidden;
int shown = \	
1;
